#pragma once

typedef union { char __bytes[128]; long long __alignment; } __mbstate_t;
typedef __mbstate_t mbstate_t;
