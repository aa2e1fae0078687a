// The shapes that kyquan/tournaments/views.py sends.

/**
 * @typedef {object} Summary
 * @property {string} id
 * @property {string} name
 * @property {string} game
 * @property {"round-robin" | "swiss"} system
 * @property {boolean} double
 * @property {{initial: number, increment: number} | null} clock
 * @property {boolean} rated
 * @property {number} organiser_id
 * @property {number} created_at
 * @property {"open" | "playing" | "over"} status
 * @property {number} player_count
 * @property {number} round
 * @property {number} planned_rounds
 */

/**
 * @typedef {object} Board
 * @property {number} board
 * @property {string} first
 * @property {string | null} second
 * @property {string | null} result
 * @property {boolean} forfeit
 * @property {string | null} corrected_from
 * @property {boolean} played_out
 * @property {string | null} game_id
 */

/**
 * @typedef {object} Standing
 * @property {number} rank
 * @property {number} id
 * @property {string} name
 * @property {number} points
 * @property {number | null} buchholz
 * @property {number} sonneborn_berger
 * @property {number | null} direct
 * @property {number} wins
 * @property {number | null} user_id
 * @property {number | null} rating
 * @property {"present" | "absent" | "withdrawn"} attendance
 */

/**
 * @typedef {object} Details
 * @property {string} stamp
 * @property {boolean} open
 * @property {boolean} on_wood
 * @property {boolean} ended
 * @property {Board[][]} rounds
 * @property {Standing[]} standings
 * @property {{user_id: number, name: string, entrant: number}[]} claims
 */

/** @typedef {Summary & Details} Tournament */
/** @typedef {{id: string, fen: string, plies: number}} LiveGame */

export {};
