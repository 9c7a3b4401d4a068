import { createClock, createGhosts } from '@ghostline/three';
import { Ghost, GhostsProvider, useGhostIds } from '@ghostline/three/react';
import { type ReactElement, useEffect, useState } from 'react';
import { connect } from './netcode.js';
import type { Position } from './server.js';

function RemoteGliders(): ReactElement[] {
  return useGhostIds().map((id) => (
    <Ghost key={id} id={id} name={id}>
      {/* A cone points along +y, and a ghost flies along +z. */}
      <mesh rotation-x={Math.PI / 2} scale-z={0.3}>
        <coneGeometry args={[0.7, 1.8, 4]} />
        <meshLambertMaterial color="turquoise" flatShading />
      </mesh>
    </Ghost>
  ));
}

export function Gliders({ url }: { url: string }): ReactElement {
  const [clock] = useState(() => createClock());
  const [ghosts] = useState(() => createGhosts({ clock }));
  // Positions are in React's state only for the grey markers. A game needs none.
  const [latest, setLatest] = useState<Record<string, Position>>({});
  useEffect(() => connect(url, { clock, ghosts, onWorld: setLatest }), [url, clock, ghosts]);

  return (
    <GhostsProvider ghosts={ghosts}>
      <RemoteGliders />
      {Object.entries(latest).map(([id, position]) => (
        <mesh key={id} name={`latest-${id}`} position={position}>
          <sphereGeometry args={[0.25]} />
          <meshLambertMaterial color="grey" />
        </mesh>
      ))}
    </GhostsProvider>
  );
}
