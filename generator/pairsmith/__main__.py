from pairsmith.cli import main

main(prog_name="pairsmith")
