// Built twice: as a library that plugins.m links, and as one that it opens.
int NAME(int value) { return value + 1; }
