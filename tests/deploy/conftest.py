import pytest

from deploy.images import Image


@pytest.fixture(scope="session")
def front_image(tmp_path_factory):
    return Image(tmp_path_factory.mktemp("front"), "front.Dockerfile")


@pytest.fixture(scope="session")
def triton_image(tmp_path_factory):
    return Image(tmp_path_factory.mktemp("triton"), "triton.Dockerfile", "cpu")
