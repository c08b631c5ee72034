class_name ProwlError
extends RefCounted
## Why a call failed.

## gRPC's status codes.
enum Code {
	OK,
	CANCELED,
	UNKNOWN,
	INVALID_ARGUMENT,
	DEADLINE_EXCEEDED,
	NOT_FOUND,
	ALREADY_EXISTS,
	PERMISSION_DENIED,
	RESOURCE_EXHAUSTED,
	FAILED_PRECONDITION,
	ABORTED,
	OUT_OF_RANGE,
	UNIMPLEMENTED,
	INTERNAL,
	UNAVAILABLE,
	DATA_LOSS,
	UNAUTHENTICATED,
}

const _OUTAGES: Array[Code] = [
	Code.UNAVAILABLE, Code.CANCELED, Code.DEADLINE_EXCEEDED, Code.INTERNAL, Code.UNKNOWN
]

var code: Code
## Names the field, the bad value, and the limit or the remedy.
var message: String


func _init(its_code: Code, its_message: String) -> void:
	code = its_code
	message = its_message


func _to_string() -> String:
	return "%s: %s" % [code_name(), message]


static func invalid(problem: String) -> ProwlError:
	return ProwlError.new(Code.INVALID_ARGUMENT, problem)


## The error of one item of a batch, such as a rejected input.
static func from_message(error: ProwlV1.PbError) -> ProwlError:
	var is_known := error.code > 0 and error.code < Code.size()
	return ProwlError.new(error.code as Code if is_known else Code.UNKNOWN, error.message)


## The gateway's [code]{"code": …, "message": …}[/code].
static func from_json(error: Dictionary) -> ProwlError:
	var known: Code = Code.get(str(error.get("code")).to_upper(), Code.UNKNOWN)
	return ProwlError.new(known, str(error.get("message", "")))


## Such as [code]not_found[/code].
func code_name() -> String:
	return str(Code.find_key(code)).to_lower()


## Whether the server was out of reach, so that the call may or may not have been applied.
func is_outage() -> bool:
	return code in _OUTAGES
