// What identifies a finding when its line has moved or been reformatted.
#pragma once

#include "check/report.h"

// Sets its fingerprint and its scope.
void fingerprint_finding(Finding *finding);
