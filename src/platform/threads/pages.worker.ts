import { PageWork } from './page-work';
import { serve } from './serve';

serve(new PageWork());
