// The older name.
#include <colorspace_fragment>
