import { Canvas } from '@react-three/fiber';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { Gliders } from './gliders.js';

createRoot(document.querySelector('#game') as HTMLElement).render(
  <StrictMode>
    <Canvas flat camera={{ position: [0, 16, 16], fov: 50 }}>
      <hemisphereLight intensity={2.5} />
      <polarGridHelper args={[10, 12, 5, 64, '#2c3e50', '#2c3e50']} />
      <Gliders url={`ws://${location.host}/game`} />
    </Canvas>
  </StrictMode>,
);
