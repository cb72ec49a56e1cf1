#pragma once

// One line on standard error. If nobody is reading it, the line is dropped: the emergency stop
// comes through the thread that logs.
__attribute__((format(printf, 1, 2))) void log_line(const char *format, ...);
