//! Keeping pieces at home, for a while or, to spoil the game, for ever.

use halma_rules::Game;

/// The keys that make a level or `master` keep its innermost pieces at home, for some of its moves or for all.
pub fn keys(pieces: usize, turns: Option<u32>) -> String {
    format!("hold={pieces}{}", turns.map_or(String::new(), |turns| format!(",hold_turns={turns}")))
}

/// Each rule option that might deal with a spoiler: its name, its flag, and the game with it added.
///
/// Those that the board does not allow, or that the game has already, are left out.
pub fn remedies(game: &Game, home_limit: u32) -> Vec<(String, String, Game)> {
    let options = [
        ("long jumps", "--long"),
        ("filled goal wins", "--win filled"),
        ("goal lock", "--goal-lock"),
        ("home first", "--home-first"),
        (&format!("home limit {home_limit}"), &format!("--home-limit {home_limit}")),
    ];
    let remedy = |(name, flag): (&str, &str)| {
        let varied = Game::with_flags(game.name(), &format!("{} {flag}", game.rules())).ok()?;
        (varied.rules() != game.rules()).then(|| (name.into(), flag.into(), varied))
    };
    options.into_iter().filter_map(remedy).collect()
}
