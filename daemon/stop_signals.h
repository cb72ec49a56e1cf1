#pragma once

// A descriptor that becomes readable on SIGINT, SIGTERM or SIGHUP. Call it first before any thread
// starts, so that all inherit the mask.
int stop_signals(void);
