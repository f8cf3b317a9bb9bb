"""The lecture's main.cpp. Try `python main.py --fps 30`, then `--naive`, then `--compare`."""

from states.launch import launch

TARGET_FPS = 30


def main() -> None:
    with launch(fps=TARGET_FPS) as game:  # `launch` reads the options, opens the window and pushes Intro.
        while game.running:
            game.handle_events()
            game.update()
            game.draw()
            game.regulate_fps()
            game.update_screen()


if __name__ == "__main__":
    main()
