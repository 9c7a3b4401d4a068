// The demos' bundler gathers these. tsc copies no CSS, so the paths lead to src from both src and dist.
import 'uplot/dist/uPlot.min.css';
import '../../src/hud/styles/race.css';
import '../../src/hud/styles/messages.css';
import '../../src/hud/styles/network.css';
import '../../src/hud/styles/overlays.css';
import '../../src/hud/styles/touch.css';
import '../../src/hud/styles/small-screens.css';
import '../../src/hud/styles/docked.css';
