//! Which requests are let in at all.
//!
//! Another site's page could otherwise reach a board on loopback: directly, which `Origin` gives away, or by pointing
//! its own name at this machine, which `Host` gives away.

use std::net::{IpAddr, SocketAddr};

use axum::extract::{ConnectInfo, Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderName, HeaderValue, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use crate::app::Shared;
use crate::limits;
use crate::rate::ByAddress;
use crate::refusal::Refusal;

const HEADERS: [(HeaderName, &str); 4] = [
    (header::CONTENT_SECURITY_POLICY, "default-src 'self'; base-uri 'none'; frame-ancestors 'none'"),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "same-origin"),
    (header::CACHE_CONTROL, "no-cache"),
];

/// The address that a request's limits are counted against.
#[derive(Clone, Copy)]
pub(crate) struct Client(pub(crate) IpAddr);

pub(crate) struct Guard {
    hosts: Vec<String>,
    listening: IpAddr,
    behind_proxy: bool,
    pub(crate) requests: ByAddress,
}

impl Guard {
    pub(crate) fn new(mut hosts: Vec<String>, listening: IpAddr, behind_proxy: bool) -> Guard {
        hosts.push("localhost".into());
        Guard { hosts, listening, behind_proxy, requests: ByAddress::new(limits::REQUESTS) }
    }

    fn check(&self, headers: &HeaderMap, peer: IpAddr) -> Result<Client, Refusal> {
        let host = headers.get(header::HOST).and_then(|host| host.to_str().ok()).unwrap_or_default();
        if !host.parse::<Authority>().is_ok_and(|authority| self.answers_to(authority.host())) {
            return Err(Refusal::forbidden(format!("This board does not answer to the host {host:?}; see --host.")));
        }
        let is_own = |origin: &[u8]| {
            ["http", "https"].iter().any(|scheme| origin.eq_ignore_ascii_case(format!("{scheme}://{host}").as_bytes()))
        };
        if headers.get(header::ORIGIN).is_some_and(|origin| !is_own(origin.as_bytes())) {
            return Err(Refusal::forbidden("The request's origin is not this board's own page."));
        }
        let client = forwarded_for(headers).filter(|_| self.behind_proxy).unwrap_or(peer);
        self.requests.charge(client)?;
        Ok(Client(client))
    }

    /// A numeric host cannot be pointed elsewhere, so any will do unless the board is for this machine alone.
    fn answers_to(&self, host: &str) -> bool {
        let address = host.trim_matches(['[', ']']).parse::<IpAddr>();
        address.is_ok_and(|address| address.is_loopback() || !self.listening.is_loopback())
            || self.hosts.iter().any(|known| known.eq_ignore_ascii_case(host))
    }
}

/// The last entry is the proxy's own. Those before it are whatever the client claimed. Some proxies add a port.
fn forwarded_for(headers: &HeaderMap) -> Option<IpAddr> {
    let list = headers.get_all("x-forwarded-for").iter().next_back()?.to_str().ok()?;
    let entry = list.rsplit(',').next()?.trim();
    entry.parse().map(|address: SocketAddr| address.ip()).or_else(|_| entry.trim_matches(['[', ']']).parse()).ok()
}

pub(crate) async fn admit(
    State(app): Shared,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    mut request: Request,
    next: Next,
) -> Response {
    let mut response = match app.guard.check(request.headers(), peer.ip()) {
        Ok(client) => {
            request.extensions_mut().insert(client);
            next.run(request).await
        }
        Err(refusal) => refusal.into_response(),
    };
    for (name, value) in HEADERS {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}

#[cfg(test)]
mod tests {
    use std::net::Ipv4Addr;

    use super::*;

    fn client(guard: &Guard, headers: &[(&'static str, &str)]) -> Option<String> {
        let headers = headers.iter().map(|&(name, value)| (HeaderName::from_static(name), value.parse().unwrap()));
        guard.check(&headers.collect(), Ipv4Addr::LOCALHOST.into()).ok().map(|client| client.0.to_string())
    }

    #[test]
    fn only_known_names_and_fitting_numbers_are_hosts() {
        let [private, public] = [Ipv4Addr::LOCALHOST, Ipv4Addr::UNSPECIFIED]
            .map(|listening| Guard::new(vec!["board.example".into()], listening.into(), false));
        for (host, expected) in [
            ("LocalHost:80", [true, true]),
            ("[::1]:8016", [true, true]),
            ("board.example", [true, true]),
            ("192.0.2.7:8016", [false, true]),
            ("localhost.other.example", [false, false]),
            ("localhost@other.example", [false, false]),
            ("", [false, false]),
        ] {
            assert_eq!([&private, &public].map(|guard| client(guard, &[("host", host)]).is_some()), expected, "{host}");
        }
    }

    #[test]
    fn only_a_declared_proxy_can_name_the_client() {
        let headers = [("host", "localhost"), ("x-forwarded-for", "192.0.2.1, 192.0.2.2")];
        let seen = [false, true].map(|proxy| client(&Guard::new(vec![], Ipv4Addr::LOCALHOST.into(), proxy), &headers));
        assert_eq!(seen.map(Option::unwrap), ["127.0.0.1", "192.0.2.2"]);
        let guard = Guard::new(vec![], Ipv4Addr::LOCALHOST.into(), true);
        for (entry, address) in [("192.0.2.2:80", "192.0.2.2"), ("[2001:db8::1]:80", "2001:db8::1"), ("[::2]", "::2")] {
            assert_eq!(client(&guard, &[("host", "localhost"), ("x-forwarded-for", entry)]).unwrap(), address);
        }
    }
}
