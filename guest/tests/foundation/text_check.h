// Checks for the tests of Foundation's text classes.
#pragma once
#import <Foundation/Foundation.h>
#include "check.h"

#define CHECK_TEXT(found, expected) CHECK_STRING([(found) UTF8String], expected)
#define CHECK_PARTS(array, expected) CHECK_TEXT([(array) componentsJoinedByString:@"|"], expected)
#define CHECK_RANGE(found, location, length) CHECK_TEXT(NSStringFromRange(found), "{" #location ", " #length "}")
#define CHECK_BYTES(data, expected) CHECK_TEXT([(data) debugDescription], "<" expected ">")
#define WHOLE(text) NSMakeRange(0, [(text) length])
