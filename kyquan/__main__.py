from kyquan.cli.main import main

main(prog_name="kyquan")
