//! Reads just enough of a character's script to tell how far its effects can reach.

/// What a script might do, from least to most.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Effect {
    /// It only waits, tests, talks and shows things.
    #[default]
    None,
    /// It may change its own room.
    Room,
    /// It cannot be read, so it may do anything.
    Unreadable,
    /// It may run in every room, or change the player for good.
    Hold,
}

/// A scripted character, or a hold's definition of one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Character {
    pub(crate) visible: bool,
    /// Its appearance, which may be a character that the hold defines.
    pub(crate) id: i64,
    /// `None` if it has no commands of its own.
    pub(crate) script: Option<Effect>,
}

const SET_VARIABLE: u64 = 35;
/// Can set a variable too, which its `w` names.
const SET_VARIABLE_AT: u64 = 89;
const LAST_OPCODE: u64 = 122;
/// From here on a variable is one of the game's own, such as the player's weapon.
const FIRST_BUILT_IN: u64 = 1 << 31;
/// From this format on, each value of `ExtraVars` carries a type.
const FIRST_TYPED_FORMAT: i64 = 201;

impl Character {
    /// Reads `ExtraVars`.
    pub(crate) fn read(variables: &[u8], version: i64) -> Self {
        let unreadable = Self { visible: true, id: 0, script: Some(Effect::Unreadable) };
        Self::try_read(variables, version >= FIRST_TYPED_FORMAT).unwrap_or(unreadable)
    }

    fn try_read(mut data: &[u8], typed: bool) -> Option<Self> {
        let mut visible = true;
        let mut id = 0;
        let mut count = 0;
        let mut commands = &[][..];
        while !data.is_empty() {
            let name = sized(&mut data)?;
            if name.is_empty() {
                break;
            } else if typed {
                word(&mut data)?;
            }
            let mut value = sized(&mut data)?;
            match name {
                b"visible\0" => visible = value.iter().any(|&byte| byte != 0),
                b"id\0" => id = word(&mut value)?.into(),
                b"NumCommands\0" => count = word(&mut value)?,
                b"Commands\0" => commands = value,
                _ => {}
            }
        }
        let script = match (count, commands) {
            (0, []) => None,
            // An older layout keeps the commands under other names.
            (_, []) => Some(Effect::Unreadable),
            _ => Some(effect_of(commands)?),
        };
        Some(Self { visible, id, script })
    }
}

fn effect_of(mut commands: &[u8]) -> Option<Effect> {
    let mut effect = Effect::None;
    while !commands.is_empty() {
        let mut fields = [0; 8];
        for field in &mut fields {
            *field = packed_number(&mut commands)?;
        }
        let [opcode, x, _, w, .., label_length] = fields;
        commands.split_off(..usize::try_from(label_length).ok()?)?;
        effect = effect.max(match opcode {
            3..=6 | 11..=20 | 22..=27 | 29..=33 | 36 | 43..=48 | 52 | 54..=57 | 59..=61 => Effect::None,
            63..=66 | 69..=75 | 79 | 81..=83 | 85 | 90..=97 | 99 | 101..=103 | 105 | 106 => Effect::None,
            111..=113 | 116..=122 => Effect::None,
            SET_VARIABLE if x < FIRST_BUILT_IN => Effect::None,
            SET_VARIABLE_AT if w < FIRST_BUILT_IN => Effect::Room,
            // These change the player, or start a script that runs in every room.
            SET_VARIABLE | SET_VARIABLE_AT | 37 | 40 | 51 | 62 | 107 | 114 => Effect::Hold,
            0..=LAST_OPCODE => Effect::Room,
            _ => Effect::Unreadable,
        });
    }
    Some(effect)
}

fn word(data: &mut &[u8]) -> Option<u32> {
    Some(u32::from_le_bytes(data.split_off(..4)?.try_into().ok()?))
}

fn sized<'a>(data: &mut &'a [u8]) -> Option<&'a [u8]> {
    let length = usize::try_from(word(data)?).ok()?;
    data.split_off(..length)
}

/// Seven bits a byte, highest first; the top bit marks the last byte.
fn packed_number(data: &mut &[u8]) -> Option<u64> {
    let mut number = 0u64;
    loop {
        let byte = *data.split_off_first()?;
        number = number.checked_mul(128)? | u64::from(byte & 0x7F);
        if byte & 0x80 != 0 {
            return Some(number);
        }
    }
}
