// From 818 on, a simulator has arm64e's wide isa.
// cc: --no-arc -- -target arm64-apple-ios16-simulator
// run: --runtime 781
// order: magic 1a000000001
// run: --runtime 818
// order: class mask 7ffffffffff8, magic 1 of 1 | new count field 1
#import "isa.m"
