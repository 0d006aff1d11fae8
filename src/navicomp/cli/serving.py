"""`navicomp serve`."""


def serve(arguments: list[str]) -> None:
    raise NotImplementedError
