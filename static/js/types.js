// The shapes that the server sends. docs/api.md describes each field.

/** @typedef {"first" | "second"} Side */
/** @typedef {{result: string, reason: string}} Outcome */
/** @typedef {"draw" | "takeback" | "rematch"} Proposal */

/**
 * @typedef {object} Seat
 * @property {number | null} user_id
 * @property {string | null} name
 * @property {boolean} guest
 * @property {number | null} level
 * @property {number | null} rating
 * @property {boolean} provisional
 * @property {number | null} rating_change
 */

/**
 * @typedef {object} Summary
 * @property {string} id
 * @property {string} game
 * @property {"open" | "playing" | "over"} status
 * @property {string} fen
 * @property {Side} turn
 * @property {number} plies
 * @property {Outcome | null} outcome
 * @property {Record<Side, Seat | null>} seats
 * @property {{initial: Record<Side, number>, increment: number, move_cap: number | null} | null} clock
 * @property {boolean} rated
 * @property {boolean} strict
 * @property {{name: string, giver: Side} | null} handicap
 * @property {boolean} from_position
 * @property {boolean} quick
 * @property {string | null} tournament_id
 * @property {number} created_at
 */

/**
 * @typedef {object} Position
 * @property {string} fen
 * @property {string | null} check
 * @property {boolean} mate
 * @property {Record<string, string> | null} opening
 * @property {string | null} captured
 * @property {Record<string, string> | null} written
 */

/**
 * @typedef {object} Details
 * @property {number} version
 * @property {number} step
 * @property {string[]} moves
 * @property {string[]} legal
 * @property {Position} position
 * @property {Position[]} [history]
 * @property {Outcome | null} warning
 * @property {{piece: string, square: string} | null} warning_target
 * @property {{left_ms: Record<Side, number>, elapsed_ms: number, running: boolean} | null} times
 * @property {{what: Proposal, by: Side}[]} offers
 * @property {Side[]} rematch_asked_by
 * @property {Record<Side, string[]>} faults
 * @property {Record<Side, number>} points
 * @property {number} claim_after_ms
 * @property {string | null} rematch_id
 */

/** @typedef {Summary & Details} State */

/**
 * @typedef {object} Pulse
 * @property {number} version
 * @property {Record<Side, number | null>} away_ms
 * @property {number} spectators
 */

/**
 * One game's own words, translated.
 * @typedef {object} Words
 * @property {string} name
 * @property {Record<Side, string>} sides
 * @property {Record<string, string>} pieces
 * @property {Record<string, number>} values in pawns
 * @property {string} check
 * @property {string} checkmate
 * @property {string} stalemate
 * @property {Record<string, string>} notations
 * @property {Record<string, string>} examples
 * @property {Record<string, string>} handicaps
 */

export {};
