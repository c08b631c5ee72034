"""The messages and enums of the API, as in proto/prowl/v1."""

from prowl.v1.archive_service_pb2 import *
from prowl.v1.base_pb2 import *
from prowl.v1.brain_graph_pb2 import *
from prowl.v1.control_pb2 import *
from prowl.v1.debug_service_pb2 import *
from prowl.v1.entity_pb2 import *
from prowl.v1.explanation_pb2 import *
from prowl.v1.frame_pb2 import *
from prowl.v1.frame_service_pb2 import *
from prowl.v1.grid_pb2 import *
from prowl.v1.grid_query_pb2 import *
from prowl.v1.input_pb2 import *
from prowl.v1.path_pb2 import *
from prowl.v1.path_service_pb2 import *
from prowl.v1.world_service_pb2 import *
