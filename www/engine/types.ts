/** The types that Rust declares. Nothing outside this folder imports the generated code. */
export type * from "../generated/byline";
