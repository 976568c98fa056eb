// What the API sends, as far as the page reads it. /api/v1/openapi.json describes it in full.

/**
 * @typedef {object} Picture
 * @property {string} svg
 * @property {number[]} columns
 * @property {number[]} rows
 * @property {{tile: string, meaning: string}[]} legend
 * @property {string[]} notes
 */

/** @typedef {"cuts" | "turns" | "blobs"} Model */

/**
 * @typedef {object} Inspection
 * @property {string | null} text
 * @property {string | null} identity
 * @property {Origin | null} origin
 * @property {string | null} problem
 * @property {number | null} line
 * @property {number | null} column
 * @property {string} name
 * @property {Model} model
 * @property {string} goal
 * @property {string | null} solution
 * @property {Layout | null} layout
 * @property {Picture} picture
 * @property {string[]} light
 * @property {string[]} dark
 * @property {string[]} cuttable
 * @property {{kind: string, at: string, corners: number, value: number}[]} blobs
 */

/**
 * @typedef {object} Origin
 * @property {string | null} place
 * @property {string[]} notes
 * @property {string | null} if_impossible
 * @property {string | null} if_solved
 */

/** @typedef {{puzzle: string, origin: Origin | null}} Recast */
/** @typedef {{file: string, summary: string, warnings: string[]}} Saved */

/**
 * @typedef {object} GameElement
 * @property {string} name
 * @property {"ground" | "mark" | "thing" | "monster"} layer
 * @property {string} tile
 * @property {string | null} symbol
 * @property {string | null} key
 * @property {string | null} word
 * @property {string[]} facings
 * @property {boolean} is_in_cuts
 * @property {boolean} can_be_covered
 * @property {boolean} is_door
 */

/** @typedef {{name: string, square: string, facing?: string, age?: number, body?: string[]}} Piece */
/** @typedef {{square: string, plate: string | null, links: {effect: string, door: string}[]}} Trigger */

/**
 * @typedef {object} Layout
 * @property {number} width
 * @property {number} height
 * @property {Piece[]} pieces
 * @property {{square: string, facings: string[]}[]} starts
 * @property {string[]} targets
 * @property {string[]} forbid
 * @property {Trigger[]} triggers
 * @property {string[] | null} exits
 * @property {string[]} leave_by
 * @property {number | null} max_turns
 * @property {number} swords
 * @property {boolean} stabs_anywhere
 */

/**
 * @typedef {object} Film
 * @property {number} steps
 * @property {{meets_goal: boolean, legal: boolean, reason?: string, killed_by?: string | null, end?: [number, number, string]}} verdict
 * @property {string} outcome
 * @property {Frame[]} frames
 * @property {Record<string, string | undefined>} moves
 * @property {string[]} starts
 * @property {string | null} placing
 * @property {boolean} has_ended
 */

/** @typedef {{step: number, action: string | null, cuts: number, babies: number, left: number, picture: Picture}} Frame */

/**
 * @typedef {object} Outlook
 * @property {"open" | "worse" | "lost" | "unknown"} hope
 * @property {number | null} value
 * @property {number | null} bound
 * @property {string | null} ending
 * @property {string | null} next
 * @property {number | null} remaining
 * @property {string} reason
 */

/** @typedef {{picture: Picture, file: string}} Rendering */
/** @typedef {{title: string, picture: Picture, paragraphs: string[]}} Figure */
/** @typedef {Rendering & {puzzle: string, identity: string, status: string, solution: string | null, summary: string, paragraphs: string[], figures: Figure[]}} Argument */
/** @typedef {{reason: string, proof: Argument | null}} Checked */

/** @typedef {{name: string, puzzle: string | null, with_origin: string | null, thumbnail: string | null, error: string | null}} Choice */
/** @typedef {{is_hold: boolean, puzzles: Choice[], has_more: boolean}} Contents */

/**
 * @typedef {object} Result
 * @property {number} index
 * @property {string} name
 * @property {string} source
 * @property {string} status
 * @property {string} [error]
 * @property {string} [verdict]
 * @property {number | null} value
 * @property {number | null} bound
 * @property {string | null} solution
 * @property {string} reason
 * @property {string | null} limit
 * @property {number} seconds
 * @property {string | null} [certificate]
 * @property {string | null} start
 * @property {string | null} [facing]
 * @property {{cuts: number, bound: number} | null} [tie_break]
 * @property {{value: number, improved_by: number}} [given]
 * @property {Furthest} [furthest]
 */

/** @typedef {{text: string, keys: string, start: string, facing: string}} Furthest */

/** Steps, and in the turn model where they start. @typedef {{solution: string | null, start?: string | null, facing?: string | null}} Route */
/** @typedef {Route & {value: number | null, needs_level_complete?: boolean}} Win */
/** @typedef {Win & {squares: string[], verdict: string, ways_out?: Way[]}} Way */
/** @typedef {Win & {kind: string, text: string, worry: boolean, squares: string[]}} Finding */

/** @typedef {Result & Win & {ways_in?: Way[], findings?: Finding[], dependencies?: {text: string}[]}} Surveyed */

/**
 * @typedef {object} MappedRoom
 * @property {string} place
 * @property {number | null} index
 * @property {string} source
 * @property {string} name
 * @property {string} level
 * @property {number} level_id
 * @property {string} position
 * @property {number} x
 * @property {number} y
 * @property {boolean} has_tarstuff
 * @property {number} demos
 * @property {string | null} thumbnail
 */

/** @typedef {{name: string, rooms: MappedRoom[]}} Atlas */
/** @typedef {{number: number, place: string, puzzle: string | null, verdict: string, outcome: string}} CheckedDemo */

/**
 * @typedef {object} Asked
 * @property {string} puzzle
 * @property {Model} model
 * @property {string} goal
 * @property {string | null} intended
 * @property {string | null} once_complete
 * @property {{name: string, puzzle: string, fault: string | null}[]} demos
 */

/**
 * @typedef {object} Audit
 * @property {"optimal" | "shortcut" | "broken" | "undecided"} verdict
 * @property {number | null} intended
 * @property {number | null} best
 * @property {number | null} bound
 * @property {string} intended_from
 * @property {string | null} intended_solution
 * @property {string | null} [intended_start]
 * @property {string | null} [intended_facing]
 * @property {string | null} [start]
 * @property {string | null} [facing]
 * @property {boolean} complete
 * @property {number | null} failed_step
 * @property {string | null} reason
 * @property {number | null} grows_on_turn
 * @property {string | null} solution
 * @property {(Route & {trick: string, square: string | null, needed: boolean | null})[]} tricks
 * @property {string[]} always_cut
 * @property {string[]} never_uncovered
 * @property {string[]} never_reached
 * @property {string[]} losing_first_cuts
 * @property {string[][]} exclusive_targets
 * @property {string[]} undecided
 * @property {number | null} hopeless_after
 * @property {string[]} solutions
 * @property {boolean | null} solutions_are_all
 */

/** @typedef {{id: string, state: string, kind: string, name: string, puzzles: number, finished: number, created: number}} Summary */
/** @typedef {{index: number, name: string, value: number | null, bound: number | null}} Progress */
/** @typedef {Summary & {running: Progress[], results: Result[]}} Job */
/** @typedef {{name: string, puzzles: number, finished: number, queued: number, running: number, failed: number, changed: number}} Batch */

export {};
