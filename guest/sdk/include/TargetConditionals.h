#pragma once

/* Newer compilers define the TARGET_OS_ family themselves. */
#ifndef TARGET_OS_MAC
#define TARGET_OS_MAC 1
#if __is_target_os(macos)
#define TARGET_OS_OSX 1
#define TARGET_OS_IPHONE 0
#else
#define TARGET_OS_OSX 0
#define TARGET_OS_IPHONE 1
#endif
#define TARGET_OS_IOS __is_target_os(ios)
#define TARGET_OS_TV __is_target_os(tvos)
#define TARGET_OS_WATCH __is_target_os(watchos)
#define TARGET_OS_VISION __is_target_os(xros)
#define TARGET_OS_MACCATALYST __is_target_environment(macabi)
#define TARGET_OS_SIMULATOR __is_target_environment(simulator)
#define TARGET_IPHONE_SIMULATOR TARGET_OS_SIMULATOR
#define TARGET_OS_EMBEDDED (TARGET_OS_IPHONE && !TARGET_OS_SIMULATOR && !TARGET_OS_MACCATALYST)
#define TARGET_OS_DRIVERKIT 0
#define TARGET_OS_LINUX 0
#define TARGET_OS_UNIX 0
#define TARGET_OS_WIN32 0
#define TARGET_OS_WINDOWS 0
#endif

#define TARGET_CPU_ARM64 1
#define TARGET_CPU_ARM 0
#define TARGET_CPU_X86 0
#define TARGET_CPU_X86_64 0
#define TARGET_RT_64_BIT 1
#define TARGET_RT_LITTLE_ENDIAN 1
#define TARGET_RT_BIG_ENDIAN 0
#define TARGET_RT_MAC_MACHO 1
