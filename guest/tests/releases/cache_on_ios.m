// 818 mixes the hash on an iOS device, but not on macOS.
// cc: --no-arc -- -target arm64-apple-ios16
// run: --runtime 781 -- 781
// order: hash is the selector
// run: --runtime 818 -- 818
// order: hash is mixed
#import "cache.m"
