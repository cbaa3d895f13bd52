//! `<time.h>`: broken-down times. The time zone is UTC.

use bytemuck::{Pod, Zeroable};
use jiff::SignedDuration;
use jiff::civil::{Date, DateTime, date};
use jiff::fmt::strtime::BrokenDownTime;

use super::errno::{EOVERFLOW, with_errno};
use super::statics::{buffer, interned, reused_text};
use super::strftime::render;
use crate::dyld::Exports;
use crate::machine::{CStr, Machine, Ptr, Result};

const UNIX_EPOCH: DateTime = date(1970, 1, 1).at(0, 0, 0, 0);
const ASCTIME_SIZE: u64 = 26;

/// `struct tm`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Tm {
    pub second: i32,
    pub minute: i32,
    pub hour: i32,
    pub day: i32,
    pub month: i32,
    pub years_since_1900: i32,
    pub weekday: i32,
    pub day_of_year: i32,
    is_daylight_saving: i32,
    padding: i32,
    offset: i64,
    zone: CStr,
}

impl Tm {
    pub fn year(&self) -> i64 {
        i64::from(self.years_since_1900) + 1900
    }

    /// Fields that are out of range carry over. `None` outside the years -9999 to 9999.
    pub fn seconds_since_1970(&self) -> Option<i64> {
        let year = (self.year() + i64::from(self.month.div_euclid(12)))
            .try_into()
            .ok()?;
        let first = Date::new(year, self.month.rem_euclid(12) as i8 + 1, 1).ok()?;
        let hours = (i64::from(self.day) - 1) * 24 + i64::from(self.hour);
        let seconds = (hours * 60 + i64::from(self.minute)) * 60 + i64::from(self.second);
        Some(first.duration_since(UNIX_EPOCH.date()).as_secs() + seconds)
    }

    fn set_date(&mut self, date: Date) {
        self.day = date.day().into();
        self.month = i32::from(date.month()) - 1;
        self.years_since_1900 = i32::from(date.year()) - 1900;
        self.weekday = date.weekday().to_sunday_zero_offset().into();
        self.day_of_year = i32::from(date.day_of_year()) - 1;
    }

    fn at(seconds: i64, zone: CStr) -> Option<Self> {
        let time = UNIX_EPOCH
            .checked_add(SignedDuration::from_secs(seconds))
            .ok()?;
        let mut fields = Self {
            second: time.second().into(),
            minute: time.minute().into(),
            hour: time.hour().into(),
            zone,
            ..Self::zeroed()
        };
        fields.set_date(time.date());
        Some(fields)
    }
}

pub fn exports(e: &mut Exports) {
    for name in ["gmtime", "localtime"] {
        e.function(name, gmtime);
        e.function(format!("{name}_r"), gmtime_r);
    }
    for name in ["mktime", "timegm", "timelocal"] {
        e.function(name, mktime);
    }
    e.function("asctime", asctime);
    e.function("asctime_r", asctime_r);
    e.function("ctime", |m: &mut Machine, time| {
        gmtime(m, time).and_then(|fields| asctime(m, fields))
    });
    e.function("ctime_r", |m: &mut Machine, time, to| {
        gmtime(m, time).and_then(|fields| asctime_r(m, fields, to))
    });
    e.function("difftime", |_: &mut Machine, a: i64, b: i64| {
        Ok((i128::from(a) - i128::from(b)) as f64)
    });
    e.function("strptime", strptime);
    e.function("strptime_l", strptime);
    e.function("tzset", |_: &mut Machine| Ok(()));
    e.variable("timezone", 0i64);
    e.variable("daylight", 0i32);
    e.symbol("tzname", |m| {
        interned(m, "UTC").and_then(|name| m.static_value([name; 2]))
    });
}

fn gmtime(m: &mut Machine, time: Ptr<i64>) -> Result<Ptr<Tm>> {
    let out = buffer(m, "gmtime", size_of::<Tm>() as u64)?;
    gmtime_r(m, time, Ptr::new(out))
}

fn gmtime_r(m: &mut Machine, time: Ptr<i64>, out: Ptr<Tm>) -> Result<Ptr<Tm>> {
    with_errno(m, |m| {
        let fields = Tm::at(time.read(m)?, interned(m, "UTC")?).ok_or(EOVERFLOW)?;
        Ok(out.write(m, fields).map(|()| out)?)
    })
}

fn mktime(m: &mut Machine, fields: Ptr<Tm>) -> Result<i64> {
    with_errno(m, |m| {
        let seconds = fields.read(m)?.seconds_since_1970().ok_or(EOVERFLOW)?;
        let normal = Tm::at(seconds, interned(m, "UTC")?).ok_or(EOVERFLOW)?;
        Ok(fields.write(m, normal).map(|()| seconds)?)
    })
}

fn asctime_text(m: &Machine, fields: Ptr<Tm>) -> Result<Vec<u8>> {
    Ok(render(&fields.read(m)?, b"%c\n", u64::MAX).unwrap_or_default())
}

fn asctime(m: &mut Machine, fields: Ptr<Tm>) -> Result<CStr> {
    reused_text(m, "asctime", &asctime_text(m, fields)?)
}

fn asctime_r(m: &mut Machine, fields: Ptr<Tm>, to: u64) -> Result<u64> {
    super::string::copy_truncated(m, to, ASCTIME_SIZE, &asctime_text(m, fields)?).map(|()| to)
}

/// Sets only the fields that the template names.
fn strptime(m: &mut Machine, text: CStr, template: CStr, out: Ptr<Tm>) -> Result<CStr> {
    let Ok((parsed, len)) = BrokenDownTime::parse_prefix(template.bytes(m)?, text.bytes(m)?) else {
        return Ok(CStr::NULL);
    };
    let mut fields = out.read(m)?;
    let found = [
        (&mut fields.second, parsed.second()),
        (&mut fields.minute, parsed.minute()),
        (&mut fields.hour, parsed.hour()),
        (&mut fields.day, parsed.day()),
        (&mut fields.month, parsed.month().map(|month| month - 1)),
        (
            &mut fields.weekday,
            parsed.weekday().map(|day| day.to_sunday_zero_offset()),
        ),
    ];
    for (field, value) in found {
        *field = value.map_or(*field, i32::from);
    }
    if let Some(year) = parsed.year() {
        fields.years_since_1900 = i32::from(year) - 1900;
    }
    if let Ok(date) = parsed.to_date() {
        fields.set_date(date);
    }
    // Darwin turns a time with an offset into local time.
    let in_utc = parsed
        .offset()
        .and_then(|offset| Some(fields.seconds_since_1970()? - i64::from(offset.seconds())));
    if let Some(seconds) = parsed.timestamp().map(|time| time.as_second()).or(in_utc) {
        fields = Tm::at(seconds, interned(m, "UTC")?).unwrap_or(fields);
    }
    out.write(m, fields).map(|()| CStr(text.0 + len as u64))
}
