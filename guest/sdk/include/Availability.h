#pragma once

#ifdef __ENVIRONMENT_MAC_OS_X_VERSION_MIN_REQUIRED__
#define __MAC_OS_X_VERSION_MIN_REQUIRED __ENVIRONMENT_MAC_OS_X_VERSION_MIN_REQUIRED__
#define __MAC_OS_X_VERSION_MAX_ALLOWED __MAC_OS_X_VERSION_MIN_REQUIRED
#endif
#ifdef __ENVIRONMENT_IPHONE_OS_VERSION_MIN_REQUIRED__
#define __IPHONE_OS_VERSION_MIN_REQUIRED __ENVIRONMENT_IPHONE_OS_VERSION_MIN_REQUIRED__
#define __IPHONE_OS_VERSION_MAX_ALLOWED __IPHONE_OS_VERSION_MIN_REQUIRED
#endif

/* API_AVAILABLE(macos(14), ios(17)) is real, since it makes imports weak. */
#define __API_SINCE(platform, version) __attribute__((availability(platform, introduced = version)))
#define __API_SINCE_macos(version) __API_SINCE(macos, version)
#define __API_SINCE_macosx(version) __API_SINCE(macos, version)
#define __API_SINCE_ios(version) __API_SINCE(ios, version)
#define __API_SINCE_tvos(version) __API_SINCE(tvos, version)
#define __API_SINCE_watchos(version) __API_SINCE(watchos, version)
#define __API_SINCE_macCatalyst(version) __API_SINCE(macCatalyst, version)
#define __API_SINCE_visionos(version)
#define __API_SINCE_driverkit(version)
#define __API_SINCE_
#define __API_EACH(a, b, c, d, e, f, ...) \
    __API_SINCE_##a __API_SINCE_##b __API_SINCE_##c __API_SINCE_##d __API_SINCE_##e __API_SINCE_##f
#define API_AVAILABLE(...) __API_EACH(__VA_ARGS__, , , , , , )
#define __API_AVAILABLE API_AVAILABLE

/* These only steer warnings, and are ignored. */
#define API_UNAVAILABLE(...)
#define API_DEPRECATED(...)
#define API_DEPRECATED_WITH_REPLACEMENT(...)
#define __OSX_AVAILABLE_STARTING(macos, ios)

#define DEPRECATED_ATTRIBUTE __attribute__((deprecated))
#define DEPRECATED_MSG_ATTRIBUTE(text) __attribute__((deprecated(text)))
#define UNAVAILABLE_ATTRIBUTE __attribute__((unavailable))
#define WEAK_IMPORT_ATTRIBUTE __attribute__((weak_import))
