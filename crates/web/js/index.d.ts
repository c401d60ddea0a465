/** A seat. They move in this order. */
export type Seat = "o" | "x" | "y" | "t" | "u" | "b";

/** Fixes a player's chances. Without one, each call draws its own. */
export type Seed = number | bigint;

export interface Options {
  /** Such as "halma", the default, or "star2" for Chinese Checkers. */
  game?: string;
  /** Rule options as on the command line, such as "--long". */
  rules?: string;
  /** The text of a players file, whose players join the built-in ones. */
  players?: string;
  /** The contents of a file from `halma-tune weights`, for `master` to use in place of its own. */
  weights?: Uint8Array;
}

export interface Cell {
  name: string;
  /** Its centre, in units of the distance between neighbours. */
  x: number;
  y: number;
  /** The seat whose home it is part of. */
  home: Seat | null;
  /** The seat whose goal it is part of. */
  goal: Seat | null;
}

/** A built-in player to offer to visitors. */
export interface Level {
  /** What `choose` and `think` take as the player. */
  name: string;
  /** Its Elo above `beginner`. It is null on boards and under rules for which it was not measured. */
  elo: number | null;
  /** How it plays, in a sentence. */
  about: string;
}

export interface State {
  /** The owner of each piece, by its cell. */
  pieces: Record<string, Seat>;
  mover: Seat;
  winner: Seat | null;
  /** How the game has ended, in words, or null while it goes on. */
  result: string | null;
}

/** Positions and moves are text. Bad input throws an Error, after which the game is still usable. */
export interface Game {
  readonly start: string;
  readonly seats: readonly Seat[];
  /** Under `--teams`, each seat's partner. The partner of a winner has won too. */
  readonly partners: Partial<Record<Seat, Seat>>;
  readonly cells: readonly Cell[];
  /** The named levels for this game, weakest first. */
  readonly levels: readonly Level[];
  /** The positions that the last call of `choose` looked at. */
  readonly nodes: number;
  state(position: string): State;
  winner(position: string): Seat | null;
  /** The legal moves, such as "N10-M10". A finished game has none. */
  moves(position: string): string[];
  /** The cells that a move touches, from its start on. A pass has none. */
  route(position: string, move: string): string[];
  /** The next position. */
  play(position: string, move: string): string;
  /** The move of a player such as "hard" or "master:nodes=500". `master` takes at most `movetime` milliseconds. */
  choose(position: string, player: string, seed?: Seed, movetime?: number): string;
  /** The same in a worker, so that the page does not freeze. */
  think(position: string, player: string, limits?: { seed?: Seed; movetime?: number }): Promise<string>;
  /** Ends the worker, and rejects the calls of `think` that are still open. */
  stop(): void;
}

export function open(options?: Options): Promise<Game>;
