"""What the bot and its workers share.

A stream keeps its entries, so it carries tickets only. The post waits under a key of its own. The worker that takes the
ticket blanks that key and keeps it alive while it works: if it lapses with no outcome, the worker has died.
"""

import logging
import ssl

from redis.asyncio import Redis
from redis.exceptions import AuthenticationError, InvalidResponse, RedisError, ResponseError
from taskiq.serializers import JSONSerializer
from taskiq_redis import RedisAsyncResultBackend, RedisStreamBroker

from bot.core.checker import CheckResult, Record
from bot.core.errors import StartError

TASK = "check"
HEARTBEAT_S = 3
SILENCE_S = 12  # After which a worker counts as dead.
OUTCOME_KEPT_S = 60
MAX_TICKETS = 10_000
CONNECTIONS = 4  # For each of a process's two pools. Small hosted plans allow 20 in all.
TIMEOUT_S = 10

_UNTRUSTED = "Redis's certificate is not trusted. End REDIS_URL with ?ssl_ca_certs=FILE, or with ?ssl_cert_reqs=none."

log = logging.getLogger(__name__)


class Outcome(Record):
    result: CheckResult | None = None
    refusal: str = ""
    may_pass: bool = False  # With neither of the above: whether trying again could help.


def post_key(ticket: str) -> str:
    return f"factstop:post:{ticket}"


def open_broker(redis_url: str) -> tuple[RedisStreamBroker, Redis]:
    """And a client on the broker's connections."""
    try:
        # JSON, not the default pickle, with which whoever can write to Redis could run code here.
        outcomes: RedisAsyncResultBackend[str] = RedisAsyncResultBackend(
            redis_url,
            keep_results=False,
            result_ex_time=OUTCOME_KEPT_S,
            serializer=JSONSerializer(),
            prefix_str="factstop:outcome",
            max_connection_pool_size=CONNECTIONS,
            socket_timeout=TIMEOUT_S,
        )
        broker = RedisStreamBroker(
            redis_url,
            queue_name="factstop:checks",
            consumer_id="0",  # Or tickets that were sent before the first worker started would be passed over.
            xread_count=1,  # Or a busy worker would hold tickets that another could take.
            maxlen=MAX_TICKETS,
            unacknowledged_lock_timeout=TIMEOUT_S,
            max_connection_pool_size=CONNECTIONS,
            socket_timeout=TIMEOUT_S,
        ).with_result_backend(outcomes)
    except ValueError:
        raise StartError("REDIS_URL must look like redis://host:6379/0 or rediss://:password@host.") from None
    return broker, Redis(connection_pool=broker.connection_pool)


async def try_redis(redis_url: str) -> bool:
    """Raises `StartError` for what waiting cannot mend. False if Redis is only away."""
    broker, redis = open_broker(redis_url)
    try:
        await redis.ping()
    except AuthenticationError:
        raise StartError("Redis rejected the user or password in REDIS_URL.") from None
    except ResponseError, InvalidResponse, TypeError, ValueError:
        raise StartError("Redis refused REDIS_URL. Check its port, its database number and what follows ?.") from None
    except (RedisError, OSError) as error:
        if isinstance(error.__context__, ssl.SSLCertVerificationError):
            raise StartError(_UNTRUSTED) from None
        log.warning("Redis does not answer at REDIS_URL. Checks wait for it.")
        return False
    finally:
        await broker.shutdown()
    return True
