// Finds the known word that the user most likely meant.
#pragma once

typedef struct {
    const char *typed;
    char best[128];
    int distance;
} Nearest;

Nearest nearest_to(const char *typed);

// A dotted candidate also matches by its last parts, so "mass" finds "vehicle.body.mass".
void nearest_offer(Nearest *nearest, const char *candidate);
