export const COLOURS = { blue: '#3d9bff', orange: '#ff8a2b', boost: '#ffe14d', night: '#0b1220' };
