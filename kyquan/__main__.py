from kyquan.cli import main

main(prog_name="kyquan")
