/* The console and time of a POSIX desktop. The console is standard input and output.
 *
 * A terminal is in raw mode only while it is being read with no break handler set. So a running program sees
 * the terminal as usual, and Ctrl-C reaches it as SIGINT. */
#define _POSIX_C_SOURCE 200809L

#include "hal.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <termios.h>
#include <time.h>
#include <unistd.h>

static void (*volatile on_break)(void);
static struct termios usual_terminal;
static bool terminal_is_raw;
static uint8_t input[4096];
static size_t input_size, input_taken;

static void leave_raw_mode(void)
{
    if (terminal_is_raw)
        tcsetattr(STDIN_FILENO, TCSADRAIN, &usual_terminal);
    terminal_is_raw = false;
}

static void enter_raw_mode(void)
{
    if (terminal_is_raw || tcgetattr(STDIN_FILENO, &usual_terminal) != 0)
        return;
    struct termios raw = usual_terminal;
    raw.c_lflag &= ~(tcflag_t)(ICANON | ECHO | ISIG | IEXTEN);
    raw.c_cc[VMIN] = 1;
    raw.c_cc[VTIME] = 0;
    terminal_is_raw = tcsetattr(STDIN_FILENO, TCSADRAIN, &raw) == 0;
}

static bool input_is_ready(int timeout_ms)
{
    if (!on_break)
        enter_raw_mode();
    (void)fflush(stdout);
    return poll(&(struct pollfd){ .fd = STDIN_FILENO, .events = POLLIN }, 1, timeout_ms) > 0;
}

int hal_console_read(void)
{
    if (input_taken == input_size) {
        if (!input_is_ready(0))
            return HAL_CONSOLE_EMPTY;
        ssize_t size = read(STDIN_FILENO, input, sizeof input);
        if (size <= 0)
            return size < 0 && (errno == EINTR || errno == EAGAIN) ? HAL_CONSOLE_EMPTY : HAL_CONSOLE_CLOSED;
        input_size = (size_t)size;
        input_taken = 0;
    }
    return input[input_taken++];
}

void hal_console_wait(void)
{
    /* The timeout covers a signal that comes just before the wait. */
    if (input_taken == input_size)
        input_is_ready(100);
}

void hal_console_write(const void *data, size_t size)
{
    (void)fwrite(data, 1, size, stdout);
}

size_t hal_console_capacity(void)
{
    return sizeof input;
}

static void handle_signal(int number)
{
    (void)number;
    void (*handler)(void) = on_break;
    if (handler)
        handler();
}

void hal_console_on_break(void (*handler)(void))
{
    on_break = handler;
    if (handler) {
        leave_raw_mode();
        sigaction(SIGINT, &(struct sigaction){ .sa_handler = handle_signal, .sa_flags = SA_RESTART }, NULL);
    }
}

uint64_t hal_time_us(void)
{
    static uint64_t start;
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    uint64_t microseconds = (uint64_t)now.tv_sec * 1000000 + (uint64_t)now.tv_nsec / 1000;
    if (!start)
        start = microseconds;
    return microseconds - start;
}

void hal_idle(uint32_t microseconds)
{
    /* The cap covers a signal that comes just before the sleep. */
    long capped = microseconds < 100000 ? (long)microseconds : 100000;
    (void)fflush(stdout);
    nanosleep(&(struct timespec){ .tv_nsec = capped * 1000 }, NULL);
}

void hal_exit(int status)
{
    leave_raw_mode();
    exit(status);
}
