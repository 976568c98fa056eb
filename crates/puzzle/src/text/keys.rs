//! The keys of `.room` text. These lists may grow: `guess::title` keeps its own, which may not.

/// The keys that are not about the turn model.
pub(super) const GENERAL: &[&str] = &[
    "name", "goal", "swords", "stabs", "starts", "targets", "forbid", "solution", "game", "format", "map",
    "floor", "blobs",
];
/// The keys that blobs take.
pub(super) const OF_BLOBS: &[&str] = &["name", "game", "goal", "format", "solution", "map", "blobs"];
/// Keys of the turn model that the cut model can do without.
pub(super) const TURN_SETTINGS: &[&str] = &["facing", "max-turns", "leave-by"];
/// Keys of the turn model for what is in the room. A room with one has no form in the cut model.
pub(super) const TURN_ELEMENTS: &[&str] =
    &["exits", "monsters", "arrows", "ortho", "orbs", "plates", "potions", "tunnels", "mirrors", "after"];

pub(super) fn is_only_for_turns(key: &str) -> bool {
    TURN_SETTINGS.contains(&key) || TURN_ELEMENTS.contains(&key)
}

pub(super) fn is_known(key: &str) -> bool {
    GENERAL.contains(&key) || key == "model" || is_only_for_turns(key)
}

/// All of them, for a message.
pub(super) fn listed() -> String {
    let of_turns = [&["model"], TURN_SETTINGS, TURN_ELEMENTS].concat();
    format!("{}, and for turns {}", GENERAL.join(", "), of_turns.join(", "))
}
