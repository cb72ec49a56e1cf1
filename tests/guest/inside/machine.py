"""The guest's shell, and its ordinary user."""

import subprocess

NOBODY = 65534


def shell(command):
    return subprocess.check_output(command, shell=True, text=True)
