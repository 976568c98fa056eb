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
 * @property {string | null} problem
 * @property {string} name
 * @property {Model} model
 * @property {string} goal
 * @property {string | null} solution
 * @property {Rows | null} grid
 * @property {Picture} picture
 * @property {string[]} light
 * @property {string[]} dark
 * @property {string[]} cuttable
 * @property {{kind: string, at: string, corners: number, value: number}[]} blobs
 */

/**
 * @typedef {object} Rows
 * @property {string[]} floor
 * @property {string[]} items
 * @property {string[]} targets
 * @property {string[]} starts
 * @property {string[]} forbid
 * @property {number} swords
 * @property {boolean} stabs_anywhere
 */

/**
 * @typedef {object} Film
 * @property {number} steps
 * @property {{meets_goal: boolean, legal: boolean, reason?: string, killed_by?: string | null}} verdict
 * @property {string} outcome
 * @property {Frame[]} frames
 * @property {Record<string, string | undefined>} moves
 * @property {string[]} starts
 */

/** @typedef {{step: number, action: string | null, cuts: number, babies: number, left: number, picture: Picture}} Frame */

/**
 * @typedef {object} Outlook
 * @property {"open" | "worse" | "lost" | "unknown"} hope
 * @property {number | null} value
 * @property {number | null} bound
 * @property {string | null} ending
 * @property {string | null} next
 * @property {string} reason
 */

/** @typedef {{picture: Picture, file: string}} Rendering */
/** @typedef {Rendering & {puzzle: string, status: string, solution: string | null, summary: string, paragraphs: string[]}} Argument */
/** @typedef {{reason: string, proof: Argument | null}} Checked */

/** @typedef {{name: string, puzzle: string | null, thumbnail: string | null, notes: string[], error: string | null}} Choice */
/** @typedef {{is_hold: boolean, puzzles: Choice[], has_more: boolean}} Contents */

/**
 * @typedef {object} Result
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
 */

/**
 * @typedef {object} Audit
 * @property {"optimal" | "shortcut" | "broken" | "undecided"} verdict
 * @property {number | null} intended
 * @property {number | null} best
 * @property {number | null} bound
 * @property {string | null} intended_solution
 * @property {number | null} failed_step
 * @property {string | null} reason
 * @property {number | null} grows_on_turn
 * @property {string | null} solution
 * @property {{trick: string, square: string | null, needed: boolean | null, solution: string | null}[]} tricks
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
/** @typedef {{name: string, value: number | null, bound: number | null}} Progress */
/** @typedef {Summary & {running: Progress[], results: Result[]}} Job */
/** @typedef {{name: string, puzzles: number, finished: number, queued: number, running: number, failed: number, changed: number}} Batch */

export {};
