//! Locales, time zones, calendars, formatters and decimal numbers. Text is in US English only.

mod byte_count;
mod calendar;
mod civil;
mod components;
mod date_formatter;
mod date_parser;
mod date_pattern;
mod decimal;
mod decimal_number;
mod digits;
mod identity;
mod iso8601;
mod locale;
pub mod localized_format;
mod number_formatter;
mod reckoning;
pub mod tailoring;
mod time_zone;

use crate::dyld::Exports;
use crate::frameworks::support::objects::describe_primitive;
use crate::objc::define_class;

pub fn exports(e: &mut Exports) {
    define_class(e, "NSFormatter", Some("NSObject"), |c| {
        describe_primitive(c, "stringForObjectValue:");
    });
    byte_count::exports(e);
    calendar::exports(e);
    components::exports(e);
    date_formatter::exports(e);
    decimal_number::exports(e);
    iso8601::exports(e);
    locale::exports(e);
    number_formatter::exports(e);
    time_zone::exports(e);
}
