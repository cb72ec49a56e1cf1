#pragma once

#include "vehicle/car.h"

// Builds a vehicle, or refuses one whose parameters are each in range but do not fit together.
bool vehicle_build(const VehicleParameters *vehicle, Car *car, Problem *problem);
