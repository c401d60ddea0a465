//! Players by name, from players files.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;
use serde_json::Value;
use toml::Spanned;

use crate::few::sort_few;
use crate::spec::unknown;
use crate::{HabitWeights, Kind, LevelSettings, PlayerError, PlayerSpec};

const FORMAT_VERSION: u32 = 1;
const MAX_PLAYERS_IN_A_FILE: usize = 1000;

type Entry = BTreeMap<Spanned<String>, Value>;

#[derive(Deserialize)]
struct PlayersFile {
    version: Option<u32>,
    #[serde(default)]
    players: BTreeMap<Spanned<String>, Entry>,
}

/// The players that can be asked for by name. The default holds the built-in ones, such as `hard` and `master`.
#[derive(Clone, Debug)]
pub struct Roster {
    players: Vec<PlayerSpec>,
    /// The heading of each in its file, which its key `name` may differ from.
    headings: Vec<String>,
}

impl Default for Roster {
    fn default() -> Roster {
        static BUILT_IN: LazyLock<Roster> = LazyLock::new(|| {
            let empty = Roster { players: Vec::new(), headings: Vec::new() };
            let kinds = PlayerSpec::bases().into_iter().fold(empty, Roster::with_player);
            kinds.with_file(halma_data::PLAYERS).expect("a test reads the built-in players").with_named_levels()
        });
        BUILT_IN.clone()
    }
}

impl Roster {
    /// Adds the players of a players file. One with a known name replaces the earlier one.
    pub fn with_file(mut self, text: &str) -> Result<Roster, PlayerError> {
        let at = |offset: usize, cause: &dyn std::fmt::Display| {
            PlayerError(format!(
                "line {}: {cause}",
                text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1
            ))
        };
        let unreadable = |error: toml::de::Error| at(error.span().map_or(0, |span| span.start), &error.message());
        let sections: BTreeMap<Spanned<String>, toml::Value> = toml::from_str(text).map_err(unreadable)?;
        const SECTIONS: [&str; 2] = ["version", "players"];
        if let Some(key) = sections.keys().find(|key| !SECTIONS.contains(&key.get_ref().as_str())) {
            return Err(at(key.span().start, &unknown("key", key.get_ref(), SECTIONS.into_iter())));
        }
        let file: PlayersFile = toml::from_str(text).map_err(unreadable)?;
        if let Some(version) = file.version.filter(|&version| version != FORMAT_VERSION) {
            return Err(PlayerError(format!(
                "format version {version} is unknown; this release reads {FORMAT_VERSION}"
            )));
        }
        if file.players.len() > MAX_PLAYERS_IN_A_FILE {
            return Err(PlayerError(format!("it has more players than the limit of {MAX_PLAYERS_IN_A_FILE}")));
        }
        // In the file's own order, so that a player can build on one above it.
        let mut entries: Vec<_> = file.players.into_iter().collect();
        sort_few(&mut entries, |(name, _)| name.span().start);
        for (name, entry) in entries {
            let (base, settings): (Vec<_>, Vec<_>) = entry.into_iter().partition(|(key, _)| key.get_ref() == "base");
            let mut player = match base.first() {
                Some((key, base)) => {
                    self.find(base.as_str().unwrap_or_default()).map_err(|error| at(key.span().start, &error))?
                }
                None => self.find(name.get_ref()).or_else(|_| self.find("level"))?,
            };
            // Release 0.1.0 wrote no generation, but it wrote out every key, as nobody does by hand.
            let has = |key: &str| settings.iter().any(|(known, _)| known.get_ref() == key);
            if ["noise", "spoil", "hold", "hash", "margin", "reduction", "horizon", "trust"].into_iter().all(has)
                && !has("window")
            {
                player = player.with_value("generation", 1.into()).map_err(|error| at(name.span().start, &error))?;
            }
            // Likewise a level that an earlier release tuned, which keeps the strength that was measured.
            if ["distance", "candidates", "slip", "pool", "endgame", "jumps", "rungs", "hold"].into_iter().all(has) {
                for key in LevelSettings::LATER_KEYS {
                    player = player.with_value(key, Value::Null).map_err(|error| at(name.span().start, &error))?;
                }
            }
            player = player.named(name.get_ref()).map_err(|error| at(name.span().start, &error))?;
            for (key, value) in settings {
                player = player.with_value(key.get_ref(), value).map_err(|error| at(key.span().start, &error))?;
            }
            self.add(name.get_ref().trim().into(), player);
        }
        Ok(self)
    }

    /// Adds one player, such as a [custom](PlayerSpec::custom) one. It replaces any of the same name.
    pub fn with_player(mut self, player: PlayerSpec) -> Roster {
        self.add(player.label().into(), player);
        self
    }

    /// The text of a players file that holds these players, each with all of its settings.
    pub fn file_text(players: &[PlayerSpec]) -> Result<String, PlayerError> {
        let unwritable = |error: toml::ser::Error| PlayerError(format!("a players file cannot hold this: {error}"));
        let mut entries = toml::Table::new();
        for player in players {
            let mut settings = player.settings();
            settings.retain(|key, value| key != "name" && !value.is_null());
            entries.insert(player.label().into(), toml::Value::try_from(settings).map_err(unwritable)?);
        }
        let file = [("version".into(), FORMAT_VERSION.into()), ("players".into(), entries.into())];
        toml::to_string(&toml::Table::from_iter(file)).map_err(unwritable)
    }

    /// The player written as `NAME[:key=value,…]`. Its label is that text, unless the key `name` gives one.
    pub fn resolve(&self, text: &str) -> Result<PlayerSpec, PlayerError> {
        let Some((name, settings)) = text.split_once(':').filter(|_| self.find(text).is_err()) else {
            return self.find(text);
        };
        let base = self.find(name)?;
        let within = |error: PlayerError| PlayerError(format!("player {text:?}: {error}"));
        // Text that cannot be a label is no fault if a name follows.
        base.clone().named(text).unwrap_or(base).with_keys(settings).map_err(within)
    }

    /// The weights of the player `card`.
    pub fn card(&self) -> HabitWeights {
        match self.find("card").as_ref().map(PlayerSpec::kind) {
            Ok(Kind::Habits(card)) => card.weights,
            _ => Roster::default().card(),
        }
    }

    /// Every player, in the order of adding.
    pub fn players(&self) -> &[PlayerSpec] {
        &self.players
    }

    fn find(&self, name: &str) -> Result<PlayerSpec, PlayerError> {
        let labelled = || self.players.iter().find(|player| player.label().eq_ignore_ascii_case(name.trim()));
        let found = self.place_of(name.trim()).map(|place| &self.players[place]).or_else(labelled);
        found.cloned().ok_or_else(|| unknown("player", name, self.headings.iter().map(String::as_str)))
    }

    fn place_of(&self, heading: &str) -> Option<usize> {
        self.headings.iter().position(|known| known.eq_ignore_ascii_case(heading))
    }

    fn add(&mut self, heading: String, player: PlayerSpec) {
        if let Some(place) = self.place_of(&heading) {
            self.players[place] = player;
        } else {
            self.players.push(player);
            self.headings.push(heading);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Distance;

    const FILE: &str = "version = 1\n[players.firm]\ncandidates = 4\n[players.Calm]\nbase = 'firm'\nslip = 0.5\n";

    #[test]
    fn settings_stack_from_the_base_to_the_command_line() {
        let player = Roster::default().with_file(FILE).unwrap().resolve("calm: Distance=King, pool=2").unwrap();
        let Kind::Level(level) = player.kind() else { panic!("{player:?}") };
        assert_eq!((level.candidates, level.slip, level.pool, level.distance), (4, 0.5, 2, Distance::King));
        assert_eq!(player.label(), "calm: Distance=King, pool=2");
        assert_eq!(Roster::default().resolve("level:slip=.5,name=7").unwrap().label(), "7");
    }

    #[test]
    fn a_name_in_a_file_is_the_label_and_is_not_inherited() {
        let roster = Roster::default().with_file(&FILE.replace("= 4", "= 4\nname = 'Firm Fred'")).unwrap();
        let labels = ["firm", "firm fred", "calm"].map(|text| roster.resolve(text).unwrap().label().to_owned());
        assert_eq!(labels, ["Firm Fred", "Firm Fred", "Calm"]);
    }

    #[test]
    fn an_engines_options_stack_and_stay_as_typed() {
        let file = "[players.e]\nbase = 'ugi'\ncommand = 'e'\nargs = ['a b']\noption.Hash = 16\noption.Book = true\n";
        let roster = Roster::default().with_file(file).unwrap();
        let player = roster.resolve("e:option.hash=1e3,command=7").unwrap().with("option.Last-Piece", "0.50").unwrap();
        let Kind::Ugi(engine) = player.kind() else { panic!("{player:?}") };
        let options: Vec<_> = engine.options.iter().map(|(name, value)| format!("{name}={value}")).collect();
        assert_eq!(options, ["Book=true", "Last-Piece=0.50", "hash=1e3"]);
        assert_eq!((engine.command.as_str(), engine.args.join("|")), ("7", "a b".into()));
        assert_eq!(serde_json::from_value::<PlayerSpec>(serde_json::to_value(&player).unwrap()).unwrap(), player);
        for text in ["e:option.a=1\nquit", "e:option.=1", "e:nodes=0", "csci561:time=0", "level:option.a=1"] {
            assert!(roster.resolve(text).is_err(), "{text}");
        }
    }

    #[test]
    fn a_written_file_reads_back_as_the_same_players() {
        let texts = ["level:slip=0.125,hold_turns=3,name=a \"b\".c", "random:name=r", "ugi:command=e,option.Hash=16"];
        let players = texts.map(|text| Roster::default().resolve(text).unwrap());
        let roster = Roster::default().with_file(&Roster::file_text(&players).unwrap()).unwrap();
        assert!(roster.players().ends_with(&players));
    }

    #[test]
    fn refusals_name_the_line_the_key_and_a_near_match() {
        for (file, cause) in [
            (FILE.replace("slip", "slop"), "line 6: unknown key \"slop\" (did you mean slip?)"),
            (FILE.replace("'firm'", "'form'"), "line 5: unknown player \"form\" (did you mean firm?)"),
            (FILE.replace("players.firm", "player.firm"), "line 2: unknown key \"player\" (did you mean players?)"),
            (FILE.replace("0.5", "35"), "line 6: slip = 35: it is a share from 0 to 1"),
            (FILE.replace("= 4", "= -4"), "line 3: candidates = -4"),
            (FILE.replace("= 4", "4"), "line 3"),
            (FILE.replace("version = 1", "version = 2"), "format version 2"),
        ] {
            let message = Roster::default().with_file(&file).unwrap_err().to_string();
            assert!(message.starts_with(cause), "{message}");
        }
        for text in ["level:slip", "level:slip=nan", "level:name=a|b", "level:base=random", "random:slip=0", ""] {
            assert!(Roster::default().resolve(text).is_err(), "{text}");
        }
    }
}
