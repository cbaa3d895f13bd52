//! `<time.h>`: broken-down times.

mod parse;
pub mod zone;

use bytemuck::{Pod, Zeroable};
use jiff::SignedDuration;
use jiff::civil::{DateTime, date};

use self::zone::Zone;
use super::errno::{EOVERFLOW, with_errno};
use super::statics::{buffer, interned, reused_text};
use super::strftime::render;
use crate::dyld::Exports;
use crate::machine::{CStr, Machine, Ptr, Result};

const UNIX_EPOCH: DateTime = date(1970, 1, 1).at(0, 0, 0, 0);
/// The calendar repeats every four centuries, which is how years past 9999 are reached.
const CYCLE_YEARS: i64 = 400;
const CYCLE_SECONDS: i64 = 146_097 * 86_400;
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
    pub is_daylight_saving: i32,
    padding: i32,
    offset: i64,
    pub zone: CStr,
}

impl Tm {
    pub fn year(&self) -> i64 {
        i64::from(self.years_since_1900) + 1900
    }

    /// Fields that are out of range carry over.
    pub fn seconds_since_1970(&self) -> i64 {
        let year = self.year() + i64::from(self.month.div_euclid(12));
        let first = date(
            year.rem_euclid(CYCLE_YEARS) as i16,
            self.month.rem_euclid(12) as i8 + 1,
            1,
        );
        let cycles = year.div_euclid(CYCLE_YEARS) * CYCLE_SECONDS;
        let hours = (i64::from(self.day) - 1) * 24 + i64::from(self.hour);
        let seconds = (hours * 60 + i64::from(self.minute)) * 60 + i64::from(self.second);
        cycles + first.duration_since(UNIX_EPOCH.date()).as_secs() + seconds
    }

    /// Like [`Self::seconds_since_1970`], for a local time.
    pub fn local_seconds(&self, zone: &Zone) -> i64 {
        let seconds = self.seconds_since_1970();
        let declared = (self.is_daylight_saving >= 0).then_some(self.is_daylight_saving > 0);
        seconds - zone.offset_of(civil(zone::equivalent(seconds)), declared)
    }

    /// `None` when the year overflows its field.
    fn at(seconds: i64) -> Option<Self> {
        let time = civil(seconds.rem_euclid(CYCLE_SECONDS));
        let year = i64::from(time.year()) + seconds.div_euclid(CYCLE_SECONDS) * CYCLE_YEARS;
        Some(Self {
            second: time.second().into(),
            minute: time.minute().into(),
            hour: time.hour().into(),
            day: time.day().into(),
            month: i32::from(time.month()) - 1,
            years_since_1900: (year - 1900).try_into().ok()?,
            weekday: time.weekday().to_sunday_zero_offset().into(),
            day_of_year: i32::from(time.day_of_year()) - 1,
            ..Self::zeroed()
        })
    }
}

fn civil(seconds: i64) -> DateTime {
    UNIX_EPOCH.saturating_add(SignedDuration::from_secs(seconds))
}

type BreakDown = fn(&mut Machine, i64) -> Result<Option<Tm>>;

fn utc_fields(m: &mut Machine, seconds: i64) -> Result<Option<Tm>> {
    let zone = interned(m, "UTC")?;
    Ok(Tm::at(seconds).map(|fields| Tm { zone, ..fields }))
}

fn local_fields(m: &mut Machine, seconds: i64) -> Result<Option<Tm>> {
    let period = zone::local(m)?.at(seconds);
    let zone = interned(m, &period.name)?;
    Ok(
        Tm::at(seconds.saturating_add(period.offset)).map(|fields| Tm {
            is_daylight_saving: period.is_daylight_saving.into(),
            offset: period.offset,
            zone,
            ..fields
        }),
    )
}

pub fn exports(e: &mut Exports) {
    for (name, break_down) in [
        ("gmtime", utc_fields as BreakDown),
        ("localtime", local_fields),
    ] {
        e.function(name, move |m: &mut Machine, time| {
            let out = Ptr::new(buffer(m, name, size_of::<Tm>() as u64)?);
            store(m, time, out, break_down)
        });
        e.function(format!("{name}_r"), move |m: &mut Machine, time, out| {
            store(m, time, out, break_down)
        });
    }
    e.function("timegm", |m: &mut Machine, fields: Ptr<Tm>| {
        let seconds = fields.read(m)?.seconds_since_1970();
        normalize(m, fields, seconds, utc_fields)
    });
    e.function("mktime", mktime);
    e.function("timelocal", |m: &mut Machine, fields: Ptr<Tm>| {
        let unknown = Tm {
            is_daylight_saving: -1,
            ..fields.read(m)?
        };
        fields.write(m, unknown).and_then(|()| mktime(m, fields))
    });
    e.function("asctime", asctime);
    e.function("asctime_r", asctime_r);
    e.function("ctime", |m: &mut Machine, time| {
        localtime(m, time).and_then(|fields| asctime(m, fields))
    });
    e.function("ctime_r", |m: &mut Machine, time, to| {
        localtime(m, time).and_then(|fields| asctime_r(m, fields, to))
    });
    e.function("difftime", |_: &mut Machine, a: i64, b: i64| {
        Ok((i128::from(a) - i128::from(b)) as f64)
    });
    e.function("strptime", parse::strptime);
    e.function("strptime_l", parse::strptime);
    e.function("tzset", |m: &mut Machine| zone::local(m).map(drop));
    e.variable("timezone", 0i64);
    e.variable("daylight", 0i32);
    e.symbol("tzname", |m| {
        interned(m, "UTC").and_then(|name| m.static_value([name; 2]))
    });
}

fn store(m: &mut Machine, time: Ptr<i64>, out: Ptr<Tm>, break_down: BreakDown) -> Result<Ptr<Tm>> {
    with_errno(m, |m| {
        let fields = break_down(m, time.read(m)?)?.ok_or(EOVERFLOW)?;
        Ok(out.write(m, fields).map(|()| out)?)
    })
}

fn localtime(m: &mut Machine, time: Ptr<i64>) -> Result<Ptr<Tm>> {
    let out = buffer(m, "localtime", size_of::<Tm>() as u64)?;
    store(m, time, Ptr::new(out), local_fields)
}

fn normalize(m: &mut Machine, fields: Ptr<Tm>, seconds: i64, break_down: BreakDown) -> Result<i64> {
    with_errno(m, |m| {
        let normal = break_down(m, seconds)?.ok_or(EOVERFLOW)?;
        Ok(fields.write(m, normal).map(|()| seconds)?)
    })
}

fn mktime(m: &mut Machine, fields: Ptr<Tm>) -> Result<i64> {
    let seconds = fields.read(m)?.local_seconds(&zone::local(m)?);
    normalize(m, fields, seconds, local_fields)
}

fn asctime_text(m: &mut Machine, fields: Ptr<Tm>) -> Result<Vec<u8>> {
    let zone = zone::local(m)?;
    Ok(render(m, &fields.read(m)?, &zone, b"%c\n", u64::MAX)?.unwrap_or_default())
}

fn asctime(m: &mut Machine, fields: Ptr<Tm>) -> Result<CStr> {
    let text = asctime_text(m, fields)?;
    reused_text(m, "asctime", &text)
}

fn asctime_r(m: &mut Machine, fields: Ptr<Tm>, to: u64) -> Result<u64> {
    let text = asctime_text(m, fields)?;
    super::string::copy_truncated(m, to, ASCTIME_SIZE, &text).map(|()| to)
}
