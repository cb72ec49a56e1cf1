#pragma once

#include "vehicle/car.h"

// Builds a vehicle, or refuses one whose parameters are each in range but do not fit together.
// `earlier` may be NULL; its tyres are not checked again.
bool vehicle_build(const VehicleParameters *vehicle, const Car *earlier, Car *car,
                   Problem *problem);
