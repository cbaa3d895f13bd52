#pragma once
#import <Foundation/NSObject.h>

@class NSArray<ObjectType>, NSDictionary<KeyType, ObjectType>;
typedef NSString *NSLocaleKey;

FOUNDATION_EXPORT NSLocaleKey const NSLocaleIdentifier, NSLocaleLanguageCode, NSLocaleScriptCode, NSLocaleCountryCode,
    NSLocaleVariantCode, NSLocaleDecimalSeparator, NSLocaleGroupingSeparator, NSLocaleCurrencySymbol,
    NSLocaleCurrencyCode, NSLocaleUsesMetricSystem;

@interface NSLocale : NSObject <NSCopying, NSSecureCoding>
@property(class, readonly, copy) NSLocale *currentLocale, *autoupdatingCurrentLocale, *systemLocale;
@property(class, readonly, copy) NSArray<NSString *> *preferredLanguages;
+ (instancetype)localeWithLocaleIdentifier:(NSString *)identifier;
+ (NSDictionary<NSString *, NSString *> *)componentsFromLocaleIdentifier:(NSString *)identifier;
+ (NSString *)localeIdentifierFromComponents:(NSDictionary<NSString *, NSString *> *)components;
- (instancetype)initWithLocaleIdentifier:(NSString *)identifier;
- (id)objectForKey:(NSLocaleKey)key;
@property(readonly, copy) NSString *localeIdentifier, *languageCode, *scriptCode, *countryCode, *regionCode, *variantCode;
@property(readonly, copy) NSString *decimalSeparator, *groupingSeparator, *currencySymbol, *currencyCode;
@property(readonly) BOOL usesMetricSystem;
@end
