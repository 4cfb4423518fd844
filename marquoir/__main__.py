from marquoir.cli import main

main(prog_name="marquoir")
