// One attached device and its two threads. The reader feeds the tick until the device goes, and the
// writer passes on the tick's force. A device that stalls holds up only its own two.
#pragma once

#include "live/links.h"

// Reads the device on the calling thread until it is gone or the links say `stopping`, and ends its
// force before returning. The mapping must have been started.
void port_serve(Links *links, PortLinks *port, Device device, Mapping *mapping);

// Tells the mapping what the device has.
void port_describe(Device device, Mapping *mapping);
