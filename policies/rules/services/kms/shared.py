"""What the rules of KMS share."""

from typing import Final

API: Final = "https://docs.aws.amazon.com/kms/latest/APIReference/"
RECORDED: Final = "https://github.com/localstack/localstack/tree/main/tests/aws/services"
NOT_SYMMETRIC: Final = r"^(HMAC_|RSA_|ECC_|ML_|SM2)"
