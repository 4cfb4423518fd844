from marquoir.cli.commands import main

main(prog_name="marquoir")
