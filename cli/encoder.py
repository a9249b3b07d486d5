"""Commands that install and remove the pretrained encoder."""

from pathlib import Path

import click

from hualun.cli import options, output
from hualun.core.learning.encoder.folders import cache_folder, model_folder
from hualun.core.learning.encoder.manifest import Manifest


@click.group()
def encoder() -> None:
    """Manage the Chinese BERT that the pretrained models read."""


@encoder.command()
@click.option(
    "--from",
    "source",
    type=options.PATH,
    metavar="FOLDER",
    help="Holds config.json, vocab.txt and model.safetensors. Nothing is downloaded.",
)
def install(source: Path | None) -> None:
    """Download the encoder, from HF_ENDPOINT if that is set. After Ctrl+C, the download resumes."""
    from hualun.core.learning.encoder import download, installation

    if not source:
        if installation.has_pinned():
            click.echo(f"{download.REPOSITORY} is already installed in {model_folder()}.")
            return
        click.echo(f"Downloading {download.megabytes()} MB from {download.endpoint()}", err=True)
    with output.progress_bar("encoder"):
        manifest = installation.install(source)
    click.echo(f"Installed {manifest.name} in {model_folder()}.")


@encoder.command()
def status() -> None:
    """Say which encoder is installed, and how large its cache is."""
    from hualun.core.learning.encoder.installation import cache_megabytes

    manifest = Manifest.read(model_folder())
    click.echo(f"encoder: {manifest.name}, in {model_folder()}" if manifest else "encoder: not installed")
    click.echo(f"cache: {cache_megabytes()} MB, in {cache_folder()}")


@encoder.command()
@click.option("--cache-only", is_flag=True, help="Keep the encoder, and delete the vectors of your texts.")
def remove(cache_only: bool) -> None:
    """Delete the encoder and its cache. Projects then suggest with the default models."""
    from hualun.core.learning.encoder import installation

    if cache_only:
        installation.clear_cache()
    else:
        installation.remove()
    click.echo("Deleted the cache." if cache_only else "Deleted the encoder and its cache.")
