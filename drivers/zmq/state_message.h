// The signals as one MessagePack map.
#pragma once

#include "signals.h"

#include <msgpack.h>

// Replaces the buffer's contents; after the first call it does not allocate.
void state_message_pack(const Signals *signals, msgpack_sbuffer *buffer);
void state_message_append(const Signals *signals, msgpack_sbuffer *buffer);
