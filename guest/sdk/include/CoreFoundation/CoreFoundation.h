#pragma once
#include <CoreFoundation/CFBase.h>
#include <CoreFoundation/CFCollections.h>
