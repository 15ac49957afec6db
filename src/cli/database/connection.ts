// What each driver's file gives the command.

export type Row = Record<string, unknown>;

/** One session in an engine. Doubles come back exactly. 64-bit integers may be numbers, bigints or text. */
export interface Connection {
  /** Is never called while another query runs. Rejects with {@link ConnectionLost} once the engine is out of reach. */
  query(sql: string): Promise<Row[]>;
  /** Asks the engine to stop the query that is running, which then rejects. Does nothing if there is none. */
  cancel(): Promise<void>;
  close(): Promise<void>;
}

export interface Access {
  /** Whether tables will be created. */
  readonly write?: boolean;
}

export type Connect = (url: string, access: Access) => Promise<Connection>;

export class ConnectionLost extends Error {}

/** In milliseconds. */
export const CONNECT_TIMEOUT = 30_000;
