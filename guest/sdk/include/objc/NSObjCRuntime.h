#pragma once
#include <objc/objc.h>

typedef long NSInteger;
typedef unsigned long NSUInteger;

#define NSINTEGER_DEFINED 1
#define NSIntegerMax __LONG_MAX__
#define NSIntegerMin (-NSIntegerMax - 1)
#define NSUIntegerMax __SIZE_MAX__
#define NS_DESIGNATED_INITIALIZER __attribute__((objc_designated_initializer))
