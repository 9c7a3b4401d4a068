import { createClock } from '@ghostline/three';
import { type ReactElement, useEffect, useState } from 'react';
import { Ghost, useGhosts } from './ghosts.js';
import type { Message, Position } from './server.js';

export function Gliders({ url }: { url: string }): ReactElement[] {
  const [clock] = useState(() => createClock());
  const ghosts = useGhosts({ clock });
  // Positions are in React's state only for the grey markers. A game needs just the ids.
  const [latest, setLatest] = useState<Record<string, Position>>({});

  useEffect(() => {
    const socket = new WebSocket(url);
    const ping = (): unknown => socket.readyState === WebSocket.OPEN && socket.send(String(performance.now()));
    const pinging = setInterval(ping, 500);
    socket.onopen = ping;
    socket.onmessage = ({ data }) => {
      const message: Message = JSON.parse(data);
      if (message.type === 'pong') return clock.sample(message.sentAt, message.time, performance.now());
      const { time, gliders } = message;
      for (const [id, position] of Object.entries(gliders)) ghosts.receive(id, { time, position });
      for (const id of ghosts.ids()) if (!(id in gliders)) ghosts.remove(id);
      setLatest(gliders);
    };
    return () => {
      clearInterval(pinging);
      socket.close();
    };
  }, [url, clock, ghosts]);

  return Object.entries(latest).map(([id, position]) => (
    <group key={id}>
      <Ghost ghosts={ghosts} id={id}>
        {/* A cone points along +y, and a ghost flies along +z. */}
        <mesh rotation-x={Math.PI / 2} scale-z={0.3}>
          <coneGeometry args={[0.7, 1.8, 4]} />
          <meshLambertMaterial color="turquoise" flatShading />
        </mesh>
      </Ghost>
      <mesh name={`latest-${id}`} position={position}>
        <sphereGeometry args={[0.25]} />
        <meshLambertMaterial color="grey" />
      </mesh>
    </group>
  ));
}
