// What each route takes and gives, worked out from the types of the OpenAPI document.

import type { components, paths } from "./openapi.js";

export type Schemas = components["schemas"];

type Method = "get" | "post" | "put" | "patch" | "delete";
type RouteOf<P extends keyof paths, M = Method> = M extends Method
  ? paths[P][M] extends { responses: unknown }
    ? `${Uppercase<M>} ${P}`
    : never
  : never;

/** A method and a path as the document writes it, such as `"GET /v1/games/{id}"`. */
export type Route = { [P in keyof paths]: RouteOf<P> }[keyof paths];

type Operation<R> = R extends `${infer M} ${infer P extends keyof paths}` ? paths[P][Lowercase<M> & Method] : never;
type Parameter<R, In extends string> = Operation<R> extends { parameters: { [_ in In]?: infer T } } ? T : never;
type Content<T> = T extends { content: infer C } ? (C extends { "application/json": infer J } ? J : string) : undefined;

export type Body<R> = Operation<R> extends { requestBody?: infer B } ? Content<NonNullable<B>> : never;
export type Answer<R> = Operation<R> extends { responses: infer A } ? Content<A[keyof A]> : never;
export type Item<R> = Answer<R> extends { items: (infer I)[] } ? I : never;

export interface CallOptions {
  /** In place of the client's. Null sends no credential. */
  token?: string | null;
  /** The Idempotency-Key of a write. By default a new one. */
  key?: string;
  signal?: AbortSignal;
  headers?: Record<string, string>;
  /** For the first try, besides any `wait`. Later ones get twice as long. */
  timeoutSeconds?: number;
  /** How long to go on trying after the first failure. */
  giveUpSeconds?: number;
}

export interface Options<R> extends CallOptions {
  path?: Parameter<R, "path">;
  query?: NonNullable<Parameter<R, "query">>;
  /** A file is sent as it is. */
  body?: Body<R> | Blob | ArrayBuffer | Uint8Array;
}
