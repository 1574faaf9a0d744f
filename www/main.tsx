import "./styles/theme.css";
import "./state/training";
