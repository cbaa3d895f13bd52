mod assembled;
mod linked;
mod mutation;
mod refused;
mod support;
