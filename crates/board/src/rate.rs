//! Limits of rate. Unlike a library's limiter, these can be asked without being charged, which wrong codes need.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use crate::refusal::Refusal;

/// A burst of some things at once, and then one in each interval.
#[derive(Clone, Copy)]
pub(crate) struct Rate {
    things: &'static str,
    burst: u32,
    interval: Duration,
}

impl Rate {
    pub(crate) const fn new(things: &'static str, burst: u32, interval: Duration) -> Rate {
        Rate { things, burst, interval }
    }
}

/// What one sender has used of a rate: the time by which it will all have been paid back.
#[derive(Clone, Copy, Default)]
pub(crate) struct Debt(Option<Instant>);

impl Debt {
    pub(crate) fn charge(&mut self, rate: Rate, now: Instant) -> Result<(), Refusal> {
        let Rate { things, burst, interval } = rate;
        let owed = self.owed(now) + interval;
        if owed > interval * burst {
            let seconds = (owed - interval * burst).as_secs_f64().ceil();
            return Err(Refusal::too_many(format!(
                "Too many {things}: the limit is {burst} at once, then one every {interval:?}. Try again in {seconds} s."
            )));
        }
        self.0 = Some(now + owed);
        Ok(())
    }

    fn owed(self, now: Instant) -> Duration {
        self.0.map_or(Duration::ZERO, |paid| paid.saturating_duration_since(now))
    }
}

/// One rate, kept for each client address.
pub(crate) struct ByAddress {
    rate: Rate,
    debts: Mutex<HashMap<IpAddr, Debt>>,
}

impl ByAddress {
    pub(crate) fn new(rate: Rate) -> ByAddress {
        ByAddress { rate, debts: Mutex::default() }
    }

    pub(crate) fn charge(&self, client: IpAddr) -> Result<(), Refusal> {
        self.debts.lock()?.entry(household(client)).or_default().charge(self.rate, Instant::now())
    }

    /// Refuses as [`ByAddress::charge`] would, at no cost.
    pub(crate) fn check(&self, client: IpAddr) -> Result<(), Refusal> {
        self.debts.lock()?.get(&household(client)).copied().unwrap_or_default().charge(self.rate, Instant::now())
    }

    pub(crate) fn forget_paid(&self) -> Result<(), Refusal> {
        self.debts.lock()?.retain(|_, debt| !debt.owed(Instant::now()).is_zero());
        Ok(())
    }
}

/// One subscriber holds a whole /64 of IPv6.
fn household(client: IpAddr) -> IpAddr {
    match client.to_canonical() {
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        address => address,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const RATE: Rate = Rate::new("knocks", 3, Duration::from_secs(100));

    #[test]
    fn a_burst_is_followed_by_one_in_each_interval() {
        let (mut debt, start) = (Debt::default(), Instant::now());
        let allowed = [0, 0, 0, 0, 99, 100, 100, 900, 900, 900, 900]
            .map(|second| u8::from(debt.charge(RATE, start + Duration::from_secs(second)).is_ok()));
        assert_eq!(allowed, [1, 1, 1, 0, 0, 1, 0, 1, 1, 1, 0]);
    }

    #[test]
    fn checking_is_free_and_a_network_of_ipv6_counts_as_one_client() {
        let limiter = ByAddress::new(RATE);
        let address = |text: &str| text.parse().unwrap();
        for client in ["2001:db8::1", "2001:db8::2", "2001:db8::3"].map(address) {
            assert!(limiter.check(client).is_ok() && limiter.charge(client).is_ok());
        }
        limiter.forget_paid().unwrap();
        assert!(limiter.check(address("2001:db8::4")).is_err());
        assert!(limiter.check(address("2001:db8:0:1::4")).is_ok());
    }
}
