declare const createRemotes: typeof import('@ghostline/core').createRemotes;
declare const roundTrips: Record<string, number>;
declare const ownRoundTrip: number;
